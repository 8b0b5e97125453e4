"""A study is a file that defines one game. Here it is loaded, solved, stored and shown."""
