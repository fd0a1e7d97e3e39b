lambda s:''.join(c+str(s.count(c))for c in dict.fromkeys(s))
