# The docs site: pip install -r docs/site/requirements.txt && mkdocs serve
site_name: swept
site_description: Exact, fast 2D swept collision for Python
site_dir: build/site
strict: true

nav:
  - Home: README.md
  - start.md
  - Guides:
      - hero.md
      - levels.md
      - checking.md
      - bodies.md
      - world.md
      - mover.md
      - learning.md
      - method.md
      - tour.md
  - reference.md
  - api.md
  - benchmarks.md
  - architecture.md
  - CHANGELOG.md

exclude_docs: |
  /site/*.py
  /site/*.txt
  /pictures/*.py
  __pycache__/

# Each of these fails a strict build.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false # Code is coloured when the site is built, so it needs no script from elsewhere.
  navigation_depth: 3
extra_css: [site/style.css]

markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
  - toc:
      permalink: true

hooks: [docs/site/hooks.py]

plugins:
  - search
  # It reads the Python source and swept/_core.pyi, so the extension need not be built.
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false
            extensions: [docs/site/stub.py]
            filters: ["!^_"]
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_root_toc_entry: false
            show_source: false
            show_bases: false
            summary: { classes: true, functions: true }
