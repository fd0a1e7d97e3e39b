import re
lambda s:re.sub(r'(.)\1*',lambda m:m[1]+str(len(m[0])),s)
