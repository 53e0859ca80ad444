"""Ready-made entries for params.yaml, and the figures that each paper reports. One YAML file a study."""
