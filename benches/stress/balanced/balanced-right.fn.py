f=lambda s:f(s.replace('()',''))if'()'in s else''==s
