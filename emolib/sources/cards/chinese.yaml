title: Chinese fastText vectors, as zh_core_web_md ships them
access: authors
terms: MIT (the spaCy package)
shareable: true
citation: Explosion, zh_core_web_md 3.8.0
homepage: https://github.com/explosion/spacy-models
files:
  - name: vectors
    url: &wheel https://github.com/explosion/spacy-models/releases/download/zh_core_web_md-3.8.0/zh_core_web_md-3.8.0-py3-none-any.whl
    member: vocab/vectors
    min_bytes: 20000000
  - name: key2row
    url: *wheel
    member: vocab/key2row
    min_bytes: 3000000
  - name: strings.json
    url: *wheel
    member: vocab/strings.json
    min_bytes: 3000000
