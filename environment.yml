# conda env create -f environment.yml
# conda activate cardtable
name: cardtable
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11
  - pip
  - pip:
      # pyproject.toml lists the packages
      - --constraint requirements.lock
      - --editable .[site]
