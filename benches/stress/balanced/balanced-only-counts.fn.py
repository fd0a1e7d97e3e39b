lambda s:s.count('(')*2==len(s)
