# orfipy is built from source, so a C compiler must be on the path.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - biopython==1.89
      - boruta==0.4.3
      - catboost==1.2.10
      - edlib==1.3.9.post1
      - jinja2==3.1.6
      - lightgbm==4.7.0
      - matplotlib==3.11.2
      - mlxtend==0.25.0
      - mrmr-selection==0.2.8
      - numpy==2.4.6
      - openpyxl==3.1.5
      - orfipy==0.0.4
      - pandas==3.1.2
      - pyarrow==27.0.0
      - pyyaml==6.0.5
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - seaborn==0.13.2
      - tqdm==4.70.2
      - xgboost-cpu==3.2.0
      - xopen==2.1.0
