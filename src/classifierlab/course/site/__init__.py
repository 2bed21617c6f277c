"""The course as a static website. Only this package needs the optional extra `site`."""
