"""One notebook in, one result out: recover the answers, run them confined, score them."""
