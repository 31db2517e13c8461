# Draws the tables of `carom scale` into the folder `docs`.

set terminal svg size 640,380 font "sans-serif,13" background "white"
set output docs."/scaling.svg"
set datafile separator ","
set border 3 linecolor "#666666"
set tics nomirror
set grid linecolor "#dddddd" linetype 1
set logscale xy
set format "%.0s%c"
set key top right
set xlabel "disks"
set ylabel "steps a second, on one thread"
plot "discrete.csv" skip 1 using 1:4 with linespoints linecolor "#d55e00" pointtype 9 title "grid, discrete", \
  "continuous.csv" skip 1 using 1:4 with linespoints linecolor "#0072b2" pointtype 7 title "grid, continuous", \
  "brute.csv" skip 1 using 1:4 with linespoints linecolor "#222222" pointtype 4 title "brute force, discrete"
