<?=array_sum(range(1,(int)fgets(STDIN)));
