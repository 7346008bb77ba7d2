"""Converts a pretrained model for serving. Only this part of the encoder needs PyTorch."""
