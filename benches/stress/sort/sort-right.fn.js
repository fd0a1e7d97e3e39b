a=>a.sort((x,y)=>x-y)
