title: GloVe Common Crawl vectors, as en_core_web_lg ships them
access: authors
terms: MIT (the spaCy package)
shareable: true
citation: Pennington, Socher & Manning 2014
references:
  - author: Pennington, J. and Socher, R. and Manning, C. D.
    year: 2014
    title: "GloVe: Global Vectors for Word Representation"
    booktitle: Proceedings of EMNLP
homepage: https://github.com/explosion/spacy-models
files:
  - name: vectors
    url: &wheel https://github.com/explosion/spacy-models/releases/download/en_core_web_lg-3.8.0/en_core_web_lg-3.8.0-py3-none-any.whl
    member: vocab/vectors
    min_bytes: 400000000
  - name: key2row
    url: *wheel
    member: vocab/key2row
    min_bytes: 5000000
  - name: strings.json
    url: *wheel
    member: vocab/strings.json
    min_bytes: 5000000
