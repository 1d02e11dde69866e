"""The server's side of channels: taking in what platforms report, and delivering what is to be said."""
