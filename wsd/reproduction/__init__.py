"""Tables 1 to 7 of McInnes and Pedersen (2013), made again."""
