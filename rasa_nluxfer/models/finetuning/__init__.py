"""Heads that tune the encoder. `body`, `heads` and `training` need PyTorch; serving imports none of them."""
