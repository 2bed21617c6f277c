"use strict";

// The threshold slider. The package has worked out every position: this only puts one on show.
for (const slider of document.querySelectorAll(".slider")) {
  const positions = JSON.parse(slider.dataset.positions);
  const input = slider.querySelector("input");
  const set = (part, attribute, value) => slider.querySelector(part).setAttribute(attribute, value);
  const show = () => {
    const { texts, point } = positions[input.value];
    for (const place of slider.querySelectorAll("[data-shows]")) place.textContent = texts[place.dataset.shows];
    const cut = (260 * input.value) / input.max;
    set("input", "aria-valuetext", texts.threshold);
    set(".cut", "transform", `translate(${cut})`);
    set(".veil", "width", cut);
    set(".roc circle", "cx", 160 * point[0]);
    set(".roc circle", "cy", 160 - 160 * point[1]);
  };
  input.addEventListener("input", show);
  show();
}

// What is too wide for the screen scrolls sideways, and then the keyboard must be able to reach it.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
for (const box of document.querySelectorAll("pre, .table-wrapper, .formula, .text_html")) widths.observe(box);
