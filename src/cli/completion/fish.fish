# Completion of fragbake for fish. The program names the candidates; if it has none, files are offered.
function __fragbake_candidates
    set -l typed (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $typed[1])
    $program __complete $typed[2..] "$current" 2>/dev/null
end
complete -c fragbake -f -n '__fragbake_candidates | string length -q' -a '(__fragbake_candidates)'
