# Published: Liu et al. 2023, "Lost in the Middle: How Language Models Use Long Contexts", arXiv 2307.03172.
# Accuracy (%) on question answering, by the position (1, 5, 10, ...) of the one document with the answer,
# among 20 or 30. Beside them: with no documents at all, and with only the right one.
GPT-3.5-Turbo 16K:
  none: 56.0
  only: 88.6
  20: [75.7, 57.3, 54.1, 55.4, 63.1]
  30: [73.4, 55.1, 50.5, 50.9, 51.8, 54.9, 63.7]
Claude-1.3:
  none: 48.3
  only: 76.1
  20: [59.9, 55.9, 56.8, 57.2, 60.1]
  30: [59.1, 55.1, 54.8, 55.7, 56.4, 56.2, 59.9]
MPT-30B-Instruct:
  none: 31.5
  only: 81.9
  20: [53.7, 51.8, 52.2, 52.7, 56.3]
  30: [51.6, 51.3, 51.2, 49.0, 49.6, 51.3, 54.1]
LongChat-13B 16K:
  none: 35.0
  only: 83.4
  20: [68.6, 57.4, 55.3, 52.5, 55.0]
  30: [66.9, 54.8, 52.5, 52.9, 52.2, 51.3, 55.1]
