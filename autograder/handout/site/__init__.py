"""`autograder site`: the course as static files, which run in a student's browser.

publish        puts the parts together in a folder
lite           JupyterLite, the notebook's page
runtime        Pyodide, the Python that it runs, with the packages that the lessons need
distribution   where Pyodide's files come from
wheels         makes wheels of the library, and of what that distribution lacks
preview        serves the folder on this computer
pages/         the front page, and what is added around a notebook
"""
