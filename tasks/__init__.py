"""One entry point for each stage of dvc.yaml. The bodies are in emolib.stages."""
