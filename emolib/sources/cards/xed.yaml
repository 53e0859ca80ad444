title: XED, lines of English film subtitles with Plutchik's eight emotions or neutral
access: pinned
terms: CC BY 4.0
shareable: true
citation: Öhman et al. 2020
references:
  - author: Öhman, E. and Pàmies, M. and Kajava, K. and Tiedemann, J.
    year: 2020
    title: "XED: A Multilingual Dataset for Sentiment Analysis and Emotion Detection"
    booktitle: Proceedings of COLING
files:
  - name: en-annotated.tsv
    url: https://raw.githubusercontent.com/Helsinki-NLP/XED/76666d251f147cf518071bef4f8415dab6b96115/AnnotatedData/en-annotated.tsv
    sha256: 26ac0254fbdb8b09cf2b00d44041d9084ece31bd200ae7c0e0662fbd8b037d98
  - name: neu_en.txt
    url: https://raw.githubusercontent.com/Helsinki-NLP/XED/76666d251f147cf518071bef4f8415dab6b96115/AnnotatedData/neu_en.txt
    sha256: 6e8b38af83b80fb64ec1139007973b1f09ec16d48549e82de22423cdba259f08
