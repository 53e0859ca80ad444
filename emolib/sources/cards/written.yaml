title: Sentences with negation or emoji, and a behavioural suite, model-written and model-labelled
access: bundled
terms: MIT
shareable: true
citation: emolib
files:
  - name: training.tsv
  - name: contrasts.tsv
  - name: behaviour.tsv
