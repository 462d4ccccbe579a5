"""Tables 1 to 7 of McInnes and Pedersen (2013), and the learners of Stevenson et al. (2008), run again."""
