title: BRIGHTER and EthioEmo, texts in 28 languages with Ekman's six emotions (SemEval-2025 Task 11, track A)
access: pinned
terms: CC BY 4.0
shareable: true
citation: Muhammad et al. 2025; Belay et al. 2025
references:
  - author: Muhammad, S. H. and Ousidhoum, N. and Abdulmumin, I. and others
    year: 2025
    title: "BRIGHTER: BRIdging the Gap in Human-Annotated Textual Emotion Recognition Datasets for 28 Languages"
    booktitle: Proceedings of ACL
  - author: Belay, T. D. and Azime, I. A. and Ayele, A. A. and others
    year: 2025
    title: Evaluating the Capabilities of Large Language Models for Multi-label Emotion Understanding
    booktitle: Proceedings of COLING
files:
  - name: dev/afr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/afr.csv
    sha256: d8b2241e648d313c13cc32053c7c2bde855992d44466b8522ad9dfd9698e3948
  - name: dev/amh.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/amh.csv
    sha256: 5c49f4b14bd8d75c1c2a6b218fc15bcc3080359e1ef935ec0cc7d3d99e921969
  - name: dev/arq.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/arq.csv
    sha256: 40e326fd627b1fc6ec512961532fbca74eb02b90cce3b3d6f5b806f7eb5fbbba
  - name: dev/ary.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/ary.csv
    sha256: e70286e78494ac194ab4842fa0e62818f3c51c972d6c18b207f1a3080fe0115b
  - name: dev/chn.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/chn.csv
    sha256: d896f2e9138dacfed13c944b55ee7db5a55f43c63323a27d183d90f00d0a85ab
  - name: dev/deu.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/deu.csv
    sha256: cd0371398dbc7a08075d8cbabbf253b802975100d536106ee5ed6da4c50ffb9c
  - name: dev/eng.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/eng.csv
    sha256: b0f699be2a6fabf8781e6180c51414e7b1bcc90bda62f2e43fc4ee2390ee8bae
  - name: dev/esp.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/esp.csv
    sha256: 3bd2d0cabe03fcd09cc1fc4b39b2e9b554f5170fc7ac5415449bc4f55b8d0b41
  - name: dev/hau.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/hau.csv
    sha256: 8ca435a964617e26cb46d9bf82b145120c0dd9ebbd66cf7a2a4f9f06bf241d0e
  - name: dev/hin.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/hin.csv
    sha256: c44cd4828017e910795735662ae04843d3bf3315eedecb6c6ea7e73717d73fbc
  - name: dev/ibo.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/ibo.csv
    sha256: 336d1cbd154f491217f99cb8f67e41a098a5e00c6c320add3e29e573dd269cc8
  - name: dev/kin.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/kin.csv
    sha256: 17f6bd0a52c1ba7c88d6db7ad962b8eaf973030da853830bae37d83b38104746
  - name: dev/mar.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/mar.csv
    sha256: 18ed4e78509d7e4606ed22e1031c31015c4372351852dbe8f884342f978a5681
  - name: dev/orm.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/orm.csv
    sha256: 975da911137c29f946b04a82a618d91146a913f5fc50c2edf5998c8fcd56fb3b
  - name: dev/pcm.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/pcm.csv
    sha256: 9d5df6446f3bff276ab9f0ed92c61d623feb4a86fb01edbdc473a631c5309550
  - name: dev/ptbr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/ptbr.csv
    sha256: a462854eb28e8ce4c81ed9c1f3aff6d2bab405c9202b29466c7db59468d22d47
  - name: dev/ptmz.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/ptmz.csv
    sha256: e82586ce84099afa35edf4e8f74d925a4dcf54028468b889902c4146699b2f21
  - name: dev/ron.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/ron.csv
    sha256: 18096929f561e85e818ca49b29683171a911bd9fe539fd17fc0c42a0734a722e
  - name: dev/rus.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/rus.csv
    sha256: 228b36ce83a18b17c4e01eab241b2d3ac35a2fea02527046e06817e8b52e47bd
  - name: dev/som.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/som.csv
    sha256: dcb343bf13f5044b5adf06f71f236abb893ad32d0b0851d897238b46cf2a6315
  - name: dev/sun.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/sun.csv
    sha256: eca7f6ec04d733a1e7389c28a01666c8e8592e4ecb112d55285ffcbb2a7918f0
  - name: dev/swa.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/swa.csv
    sha256: 2fa9c8bddda6c0eb72d06b378ffb38734d17ba056404406792cc07d4bce4c76c
  - name: dev/swe.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/swe.csv
    sha256: 2e295db37076874866cdc4fea11e6bfe7d9893855ae4a8be58ee0c8cd7531ceb
  - name: dev/tat.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/tat.csv
    sha256: e6ed958b84874faba6629afa79ad3a16bd190d5b759b9a81217547cc20ec4d4e
  - name: dev/tir.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/tir.csv
    sha256: d0e2f3b36252645c4a05f8d4594033eed9cd40d920c74063ffd19b5787ada53b
  - name: dev/ukr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/ukr.csv
    sha256: 4a6c5ddc559c5fcb19085832207dc82fd7665ff71e5b4e7a1529d591ed66935e
  - name: dev/vmw.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/vmw.csv
    sha256: fc7f1bc37654e2c58bc53487527ebb6634053dd7e15b98a9e6c40951ad859422
  - name: dev/yor.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/dev/yor.csv
    sha256: 7ba48a939dd97365e77b04f83e9de33c3177da48bfee65018eaafad5c1b7b80c
  - name: test/afr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/afr.csv
    sha256: 43fa1237196567f9c845570ef57816bb46c9c15102d3b923d3edd0fe4dd03219
  - name: test/amh.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/amh.csv
    sha256: 0510394dec6c40f618f2beafcf89717805915f3cbf6f58b67d8e6583de5f1ac3
  - name: test/arq.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/arq.csv
    sha256: 63ae0b8cce5a0c56fbe1fd50c9cc5a9565bcbb6bb2ec4eb084e0014760e44eb8
  - name: test/ary.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/ary.csv
    sha256: 4367875f77ef00cdd72ed7720aaa231d41bc95f05b6a60e702b68563a76d7a73
  - name: test/chn.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/chn.csv
    sha256: b3200411e207b6b5848462cffbd450b73ceed879f6c43761624377b533ae8cbd
  - name: test/deu.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/deu.csv
    sha256: 40d5314ab90d20927a20d713db6231af137be21e9c29562005607d0939e95ecf
  - name: test/eng.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/eng.csv
    sha256: f6e38134aa5b186ee3468e888e59316fb0fdbf0a5cb71e30a8577c938c133ea3
  - name: test/esp.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/esp.csv
    sha256: e82f7295d0123fd2bfa420671005398a1305f7303c1719c65582a03d8750bd48
  - name: test/hau.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/hau.csv
    sha256: 976602640f104355f4649940bc650bffa67666a44f998321d93e8c74150adc35
  - name: test/hin.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/hin.csv
    sha256: 2a89ed3bcec51afce771005c9b8977f0168f32eec5c45bb696552938d952b575
  - name: test/ibo.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/ibo.csv
    sha256: 32b302347a4adb4d3b965895c9d0160135ccbfd29a40d693f4310f578e33b015
  - name: test/kin.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/kin.csv
    sha256: 4eb2027475fee4865f460082444ad9aefeef25569ae501b4fdf0ba88bde9b7f0
  - name: test/mar.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/mar.csv
    sha256: cb6889deff20766708d20c717bd36b840760da7b44dfdb7e877ca577f0f2a842
  - name: test/orm.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/orm.csv
    sha256: 98d346b69930d031c8d756b7b02e04ac28e4fed31fa2207bb90eb2bf1d16967d
  - name: test/pcm.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/pcm.csv
    sha256: b3fce26de12a264d00284ee2e9731a092c24d059d63c4202f7b12b7692ef79e5
  - name: test/ptbr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/ptbr.csv
    sha256: ce5e41b4ad762815ed204fc08aa505c5288aa37faf295671a07628124e63f2f2
  - name: test/ptmz.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/ptmz.csv
    sha256: 9961007fbefb3beb3cc4437b42a4ace7a2839651f9b1fd409d616f8cb1f36da2
  - name: test/ron.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/ron.csv
    sha256: 76b6ff406d5cd69387f7f609c9be0cd2f22df51764c2589364b6a551cb6a9eeb
  - name: test/rus.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/rus.csv
    sha256: bd160a11e0401271af0d13e53d2ece695d892d0c20763640412185817b4c37ed
  - name: test/som.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/som.csv
    sha256: 490b6079764d94fc28e60e4a70e8069cb57651271d8693320bf2e764c10742fe
  - name: test/sun.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/sun.csv
    sha256: 92171cb38ae918b9d67a0ec5dd1d04aa0cf456e82009795fa0d6f67139a6e1c7
  - name: test/swa.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/swa.csv
    sha256: a828d338e9eeb7222f6f9f593914c3013a9c57b78583a47c28a133f12dbe8de3
  - name: test/swe.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/swe.csv
    sha256: 3878d0fb8213823b2b40c7593710e790bcfff30a1b562e9e2662fbbda6b66a55
  - name: test/tat.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/tat.csv
    sha256: db329d6e620d643d1640ace9352a81854694440e8829f0820a7fe0db9024b997
  - name: test/tir.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/tir.csv
    sha256: 6da94646ab206ee07b55fc12f85e9f87c4ade3aa11eb8d358a4afbeed6eaa1de
  - name: test/ukr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/ukr.csv
    sha256: 092a021ff0dedebd28cfdc685c5c3ccbbc5cd4a84256cb9ade6a434e608dd4ef
  - name: test/vmw.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/vmw.csv
    sha256: 989fc9f5dc4681b08c323a3e535553b05787e266b0c7bd2492706b6973399b74
  - name: test/yor.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/test/yor.csv
    sha256: c81b3568ad3c5174432d96b2de196da29db0aa61602192764d13ed6465274be2
  - name: train/afr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/afr.csv
    sha256: 3bb4cbffa42e481eb809027a52a90db247273f0a8b267591651fb7acea0a047a
  - name: train/amh.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/amh.csv
    sha256: 6cef364f1eaffd903f46df1962d4efc64855ec23e41d7af3cceecaaee66f21e8
  - name: train/arq.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/arq.csv
    sha256: 3fea52dd0318abb7db758b69cb4715308e536d4f50cfea39a644cd8f9e0aaebe
  - name: train/ary.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/ary.csv
    sha256: 5ec17fde01473572678839258f9ff4c1d7c848187b25883327c11a312e822d8a
  - name: train/chn.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/chn.csv
    sha256: 0c8be88f0c1d1e9c6b1e86e27a18ea1f868ed770547c7828c6ccd51cea872b72
  - name: train/deu.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/deu.csv
    sha256: e0006e837a74afcc46f12c877442e4823a0de6a396afa37b7949487e2940b295
  - name: train/eng.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/eng.csv
    sha256: b1f0115cfb31e7da089e06a963d774d1c95c8353a4cea5f0804cb9649cb5f684
  - name: train/esp.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/esp.csv
    sha256: 136e5a49e3fd0f270e40985b66c7c804cca649888a606ce47d0536082ea412d7
  - name: train/hau.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/hau.csv
    sha256: a1cc66f557e890dcab22ee907b02e32f53ec7c9d9f4caf15bcf2c038a5a25b0c
  - name: train/hin.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/hin.csv
    sha256: 7f2f9c085ce12c2736ad13d02c30acf1a161c240f08a88285d819bbe52ba2cc6
  - name: train/ibo.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/ibo.csv
    sha256: b7c8d10d54e25aafa0061eb1321a887b51b3ad4c35151e9147514473d738eb92
  - name: train/kin.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/kin.csv
    sha256: d6a4d80d0b8e65f10e161d8e12e2219a0afb2049370db46dd3e3a4830cf7e99b
  - name: train/mar.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/mar.csv
    sha256: 9c3c7c1a6eadfe9f8a56e8b311d1ffefc6fe846a8be628bdf692c1389da0fe14
  - name: train/orm.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/orm.csv
    sha256: 025291ec11e5f7e0f9ed7b0169162a65e4752413030c374e76b6172cceeda306
  - name: train/pcm.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/pcm.csv
    sha256: ece02fb4215776ea592884904bb29f0560badc00d9e411180b80324e698d4059
  - name: train/ptbr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/ptbr.csv
    sha256: ca24d3eab10afef0682e778a735e7c21611f3d027bd88341d3f7aa3d9aee6ae0
  - name: train/ptmz.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/ptmz.csv
    sha256: 86592aaf5a32221dbe8907109ef41fbb94a43786e4eacd7826f22d2590329c9b
  - name: train/ron.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/ron.csv
    sha256: b3384f9c163d5a30f38c70db6edd5d60fa7d510a823d674979138a6fa503d463
  - name: train/rus.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/rus.csv
    sha256: d0591c3bd83189fe3b446146053981b3c30c84c6c60e550453f8fea87826d3a4
  - name: train/som.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/som.csv
    sha256: 82541be0fd2dbe2ef5dc0005afc28781dcec270d50959268baa2c38d3aaa3217
  - name: train/sun.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/sun.csv
    sha256: 0a4cad9079807a3e586b5c1f956089219cd1aa0ee073c8c9143152c25c53c279
  - name: train/swa.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/swa.csv
    sha256: 888f0bed367826b7a15b4f485604c553a6940a9699b3917119f978d04137f1ab
  - name: train/swe.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/swe.csv
    sha256: 32cf50cdc089fa542fc73fd50998348c9d8a0feb76c710d33fa783942b483234
  - name: train/tat.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/tat.csv
    sha256: 3114064d6b477d22cb0377f4b5597cc04f34fd2660cc62666af1225556d5002a
  - name: train/tir.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/tir.csv
    sha256: 50813eb3ec14177f63fa9c2d7943df447d1047f957c89efdef9096cb1701bb74
  - name: train/ukr.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/ukr.csv
    sha256: 433fc4430cf670c9816a4615df65911c552232843939968836915c762e0c119a
  - name: train/vmw.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/vmw.csv
    sha256: bcdb57cfeccaa0daccd35fc43800673ad0bfc28eced804cee597970d0a046e03
  - name: train/yor.csv
    url: https://raw.githubusercontent.com/emotion-analysis-project/SemEval2025-Task11/513a7e8bef7ef6370ac416ced97efba338c47c97/task-dataset/semeval-2025-task11-dataset/track_a/train/yor.csv
    sha256: cef3cbab720436bdabc3a0659ad6a2361defd3e3d71ad687e4853dfd92afa448
