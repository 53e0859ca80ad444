title: EmojiNet, and the EmoSim508 similarity ratings
access: pinned
terms: CC BY-NC-SA
shareable: true
citation: Wijeratne, Balasuriya, Sheth & Doran 2017
references:
  - author: Wijeratne, S. and Balasuriya, L. and Sheth, A. and Doran, D.
    year: 2017
    title: "EmojiNet: An Open Service and API for Emoji Sense Discovery"
    booktitle: Proceedings of ICWSM
files:
  - name: emojis.json.zip
    url: https://raw.githubusercontent.com/King-Rian/Project-3/900c78f824a7b0ae5c890aaf9fc54caa519e2dbf/Resources/emojis.json.zip
    sha256: 9d8890bc21cd2391d84a6a1092bc94a3dfd78ca1dd991b2a2cfb5010ad193a95
  - name: emosim508.json
    url: https://raw.githubusercontent.com/mevey/EmojiVerse/6b8c97d794f88e7e7a319c45be58011e78d8961a/data/emosim508.json
    sha256: 0595c9efb3713f01da37040a0901a7ac463845dbfeb3fc239567518e65c3f360
