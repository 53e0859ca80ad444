title: The starter sentences and lexicons, model-written and model-labelled
access: bundled
terms: MIT
shareable: true
citation: emolib
files:
  - name: sentences.tsv
  - name: everyday.tsv
  - name: phrases.csv
