title: SemEval-2007 Affective Text headlines
access: pinned
terms: none stated
shareable: false
citation: Strapparava & Mihalcea 2007
references:
  - author: Strapparava, C. and Mihalcea, R.
    year: 2007
    title: "SemEval-2007 Task 14: Affective Text"
    booktitle: Proceedings of SemEval
files:
  - name: AffectiveText.trial/affectivetext_trial.xml
    url: https://raw.githubusercontent.com/nakamura41/emotion_detection_notebooks/58a821314b50709b5c1d8d3e3ebc6f168284d881/data/AffectiveText.trial/affectivetext_trial.xml
    sha256: b41b9910d6bd70b4b5f18e73b2e0e2c06bb1ab0ad3d638f498c89b5ee4992983
  - name: AffectiveText.trial/affectivetext_trial.emotions.gold
    url: https://raw.githubusercontent.com/nakamura41/emotion_detection_notebooks/58a821314b50709b5c1d8d3e3ebc6f168284d881/data/AffectiveText.trial/affectivetext_trial.emotions.gold
    sha256: 232f3d75bc84a3cb5e67fd40d6331b2f2106d778ab0264856a70fda57a8f8bfb
  - name: AffectiveText.test/affectivetext_test.xml
    url: https://raw.githubusercontent.com/nakamura41/emotion_detection_notebooks/58a821314b50709b5c1d8d3e3ebc6f168284d881/data/AffectiveText.test/affectivetext_test.xml
    sha256: 34e2d815c9b18a3abddbac8f6e6b4515242010df4e24af30f3e464fc624b0345
  - name: AffectiveText.test/affectivetext_test.emotions.gold
    url: https://raw.githubusercontent.com/nakamura41/emotion_detection_notebooks/58a821314b50709b5c1d8d3e3ebc6f168284d881/data/AffectiveText.test/affectivetext_test.emotions.gold
    sha256: 551dd5077fa3ffc0576db4f91a87b82824ae9b92b6d8fe48867ac958ee21f05c
