summary: A pretrained transformer, frozen or fine-tuned, stacked with models of n-grams, context and images.
variants:
  encoder: The pretrained encoder, stacked with n-grams and with any context or image.
  alone: The pretrained encoder, with nothing stacked on it.
  without_context: The stack, less the neighbouring texts.
  without_image: The stack, less the image.
  student: A small, fast network that learned from the encoder, stacked in the same way.
  student_alone: The student, with nothing stacked on it.
