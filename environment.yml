# From the project's folder:  conda env create -f environment.yml && conda activate classifierlab
name: classifierlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - babel>=2.17
  - charset-normalizer>=3.4
  - hypothesis>=6.100
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - jupytext>=1.17
  - latex2mathml>=3.77
  - lazy-loader>=0.4
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1
  - packaging>=24.0
  - pandas>=2.2
  - pillow>=10.0
  - pytest>=8.3
  - pytest-xdist>=3.6
  - python-calamine>=0.4
  - scikit-learn>=1.6
  - scipy>=1.13
  - tqdm>=4.66
  - pip
  - pip:
      # The course itself, and with it JupyterLab's language packs.
      - --editable .
