site_name: Semantic Lenia and the SRT
site_dir: build/site
strict: true
use_directory_urls: false
hooks: [compendium/site.py]
extra_css: [site.css]
validation: {anchors: warn, unrecognized_links: warn}
theme:
  name: material
  font: false
  palette: {primary: teal, accent: teal}
  features: [content.code.copy, navigation.footer, toc.integrate]
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: ["compendium.site:Grouped"]
            docstring_options: {warnings: false}
            docstring_section_style: list
            filters: ["!^_", "!^model_"]
            members_order: source
            separate_signature: true
            show_root_heading: true
            show_source: false
nav:
  - Home: README.md
  - Claims: docs/claims.md
  - Explorer: figures/laptop/explorer.html
  - A sample report: figures/laptop/report.html
  - Semantic Lenia: [docs/lenia.md, docs/steering.md, docs/rules.md, docs/plotting.md, docs/analysis.md]
  - The SRT: [docs/srt.md, docs/signs.md, docs/training.md, docs/evaluation.md, srt/pretrained/congress/README.md]
  - Notebooks: []  # compendium/site.py lists these, and the API
  - The compendium: [docs/reproducing.md, docs/performance.md, docs/extending.md, docs/formats.md, CHANGELOG.md]
  - API: []
  - Glossary: docs/glossary.md
