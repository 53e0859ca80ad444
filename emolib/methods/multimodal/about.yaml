summary: One network for a post's text, emoji and image. Each variant leaves some of them out.
references:
  - author: Illendula, A. and Sheth, A.
    year: 2019
    title: Multimodal Emotion Classification
    booktitle: Companion Proceedings of the World Wide Web Conference
variants:
  image: The image alone, through a pretrained image encoder.
  emoji: The emoji alone, as the mean of their vectors.
  text_bow: The words alone, as the mean of their vectors.
  text_attention: The words alone, through a BiLSTM with attention.
  caption_bow: Words and emoji together, as the mean of their vectors.
  caption_attention: Words and emoji in one sequence, through a BiLSTM with attention.
  separate_bow: The mean of the words, with the mean of the emoji as a second input.
  separate_attention: A BiLSTM with attention over the words, with the mean of the emoji as a second input.
  multimodal: Words and emoji through a BiLSTM with attention, joined with any image.
  vectors=captions: As multimodal, with word vectors trained on the training captions.
  vectors=pretrained: As multimodal, with pretrained word vectors.
  length=*: As multimodal, reading at most {} tokens.
  knowledge=*: As multimodal, with each emoji's vector made from its {}.
  "*,*=*": As {}, with the settings in its name.
