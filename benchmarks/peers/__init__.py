"""biowsd beside other tools, on the same vocabulary and input."""
