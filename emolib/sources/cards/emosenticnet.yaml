title: EmoSenticNet
access: pinned
terms: non-commercial use
shareable: false
citation: Poria et al. 2013
references:
  - author: Poria, S. and Gelbukh, A. and Hussain, A. and Howard, N. and Das, D. and Bandyopadhyay, S.
    year: 2013
    title: Enhanced SenticNet with Affective Labels for Concept-Based Opinion Mining
    journal: IEEE Intelligent Systems
homepage: http://www.gelbukh.com/emosenticnet/
files:
  - name: emosenticnet.csv
    url: https://raw.githubusercontent.com/andyreagan/labMT-simple/c1a5ee10010345d2e12b2b60336c6a00d8285123/labMTsimple/data/EmoSenticNet/emosenticnet.csv
    sha256: 12b52a079a51877bc23930fc51eef2d9d4d1cf6e2de93e2193e611145ebd616c
