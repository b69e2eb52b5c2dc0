# From the checkout: conda env create -f environment.yml && conda activate like-for-like && grader lab
name: like-for-like
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - anywidget>=0.9.18
  - babel>=2.14
  - beautifulsoup4>=4.13
  - filelock>=3.16
  - hypothesis
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - markdown-it-py>=3
  - matplotlib-base>=3.9
  - nbformat>=5.10
  - nbgrader>=0.9.5,<0.10
  - nbval>=0.11
  - numpy>=2
  - openpyxl>=3.1
  - pandas>=2.2
  - platformdirs>=4
  - pydantic>=2.9,<3
  - pytest>=8
  - python-dateutil>=2.9
  - pyyaml>=6
  - rich>=13
  - scikit-learn>=1.6
  - scipy>=1.14
  - tornado>=6.4
  - typer>=0.27.3
  - pip
  - pip:
      - -e .[dev]
