# Draws the tables that accuracy.cpp writes, into the folder `docs`.

set terminal svg size 640,380 font "sans-serif,13" background "white"
set border 3 linecolor "#666666"
set tics nomirror
set grid linecolor "#dddddd" linetype 1
set style line 1 linecolor "#222222" linewidth 1.5
set style line 2 linecolor "#0072b2" pointtype 7 pointsize 0.7
set style line 3 linecolor "#0072b2" pointtype 6 pointsize 1.3
set style line 4 linecolor "#d55e00" pointtype 9 pointsize 0.8
set style line 5 linecolor "#d55e00" pointtype 8 pointsize 1.3

set output docs."/pressure.svg"
set key top left reverse Left
set xlabel "area fraction"
set ylabel "Z = P A / (N kT)"
plot [0.05:0.7][1:10] "pressure.txt" using 1:2 smooth mcsplines linestyle 1 title "published", \
  "" using 1:3 linestyle 2 title "continuous, 0.25 radii a step", \
  "" using 1:4 linestyle 3 title "continuous, 1 radius a step", \
  "" using 1:5 linestyle 4 title "discrete, 0.25 radii a step", \
  "" using 1:6 linestyle 5 title "discrete, 1 radius a step"

set output docs."/speeds.svg"
set key top right noreverse Right
set xlabel "speed"
set ylabel "share of disks, per unit of speed"
plot [0:4.5] "speeds.txt" using 1:2 smooth csplines linestyle 1 title "Maxwell", \
  "" using 1:3 linestyle 2 title "continuous", "" using 1:4 linestyle 5 title "discrete"

set output docs."/cooling.svg"
set xlabel "time"
set ylabel "kT"
set logscale y
set ytics (0.05, 0.1, 0.2, 0.5, 1)
plot [0:100][0.05:1.1] "cooling.txt" using 1:2 with lines linestyle 1 title "Haff's law", \
  "" using 1:3 linestyle 2 title "continuous", "" using 1:4 linestyle 5 title "discrete"
