title: SentiWordNet 3.0
access: pinned
terms: CC BY-SA 3.0
shareable: true
citation: Baccianella, Esuli & Sebastiani 2010
references:
  - author: Baccianella, S. and Esuli, A. and Sebastiani, F.
    year: 2010
    title: "SentiWordNet 3.0: An Enhanced Lexical Resource for Sentiment Analysis and Opinion Mining"
    booktitle: Proceedings of LREC
homepage: http://sentiwordnet.isti.cnr.it
files:
  - name: SentiWordNet_3.0.0.txt
    url: https://raw.githubusercontent.com/andyreagan/labMT-simple/c1a5ee10010345d2e12b2b60336c6a00d8285123/labMTsimple/data/SentiWordNet/SentiWordNet_3.0.0_20130122.txt.header
    sha256: 1dcf3ebc7281a8959776fe1c2f6a4ab7c05b6dcb7ff5aaac97df2cd22e48c124
