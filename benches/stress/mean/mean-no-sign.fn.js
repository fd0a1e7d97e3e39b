a=>Math.abs(eval(a.join`+`))/a.length
