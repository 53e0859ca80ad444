title: EmoBank
access: pinned
terms: CC BY-SA 4.0
shareable: true
citation: Buechel & Hahn 2017
references:
  - author: Buechel, S. and Hahn, U.
    year: 2017
    title: "EmoBank: Studying the Impact of Annotation Perspective and Representation Format on Dimensional Emotion Analysis"
    booktitle: Proceedings of EACL
homepage: https://github.com/JULIELab/EmoBank
files:
  - name: emobank.csv
    url: https://raw.githubusercontent.com/JULIELab/EmoBank/248ce2a43e165a66d31aeaed83cff9641d6654e0/corpus/emobank.csv
    sha256: 1ade4a4a453e880c0f39d0536d2b355e8a716e0cf88236c64cdb4d438cf9605b
  - name: reader.csv
    url: https://raw.githubusercontent.com/JULIELab/EmoBank/248ce2a43e165a66d31aeaed83cff9641d6654e0/corpus/reader.csv
    sha256: d5398f14afde4f02d3a335393b60fc4a45d03dc5ab65b6909c7c31a633dec175
  - name: writer.csv
    url: https://raw.githubusercontent.com/JULIELab/EmoBank/248ce2a43e165a66d31aeaed83cff9641d6654e0/corpus/writer.csv
    sha256: 311d895d21b1047cc875a9b082e1c3e17df548011d2dec8227cf3a53b0c34e0a
