n=>`${n}`.length
