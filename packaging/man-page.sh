#!/bin/sh
# man-page.sh CAROM FILE writes the manual page from the program's own help, so the two always agree.
set -eu
carom=$1
export NO_COLOR=1

# Turns the help of one command into roff. Two spaces or more part an option from its explanation.
section() {
  "$carom" "$1" --help | sed 's/\\/\\e/g; s/-/\\-/g' | awk -v command="$1" '
    NR == 1 { print ".SH CAROM " toupper(command); print; next }
    /^$/ { next }
    /^Usage: / { print ".PP\n.B " substr($0, 8); next }
    /^Examples:/ { print ".SS Examples"; examples = 1; next }
    { indented = /^   /; sub(/^ +/, "") }
    examples && /^# / { print ".PP\n\\&" substr($0, 3) ":"; next }
    examples { print ".RS\n.B " $0 "\n.RE"; next }
    !indented && match($0, /  +/) {
      print ".TP\n.B " substr($0, 1, RSTART - 1) "\n\\&" substr($0, RSTART + RLENGTH)
      next
    }
    { print "\\&" $0 }'
}

version=$("$carom" --version | cut -d ' ' -f 2)
commands=$("$carom" --help | sed -n '/^Examples:/q; s/^  \([a-z][a-z]*\) .*/\1/p')
{
  cat <<TEXT
.TH CAROM 1 "" "carom $version"
.nh
.ad l
.SH NAME
carom \\- exact collisions of balls on a 2D table
.SH SYNOPSIS
.B carom
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
carom simulates balls of any mass and size from one collision to the next, with no time step.
A scene gives the same bits on every run and every machine.
TEXT
  for command in $commands; do section "$command"; done
  cat <<'TEXT'
.SH EXIT STATUS
0 when done, 2 for bad input or usage, 3 for a jam, 130 when interrupted, and 1 for anything else.
TEXT
} >"$2"
