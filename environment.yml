# conda env create -f environment.yml
# conda activate cardtable
name: cardtable
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11
  - anywidget >=0.9
  - filelock >=3.12
  - ipywidgets >=8.1
  - jinja2 >=3.1
  - jupyterlab >=4.4
  - matplotlib-base >=3.9
  - msgspec >=0.18
  - nbformat >=5.10
  - nbgrader >=0.9.5,<0.10
  - numpy >=1.26
  - psutil >=5.9
  - pygments >=2.17
  - rich >=13
  - typer >=0.15
  - pip
  - pip:
      - --editable .
