title: ISEAR, reports of emotional situations
access: pinned
terms: none stated
shareable: false
citation: Scherer & Wallbott 1994
references:
  - author: Scherer, K. R. and Wallbott, H. G.
    year: 1994
    title: Evidence for Universality and Cultural Variation of Differential Emotion Response Patterning
    journal: Journal of Personality and Social Psychology
files:
  - name: isear.csv
    url: https://raw.githubusercontent.com/sinmaniphel/py_isear_dataset/948f4cf80161ea28e6dc5bfb4ad729f21ff47723/isear.csv
    sha256: 370110fff70a1e1d9e23b10cf6db1f64876120fa02276afe5916fbfeb038cdca
