# Completion of fragbake for bash. The program names the candidates; if it has none, files are offered.
_fragbake() {
    local line=${COMP_LINE:0:COMP_POINT} typed word
    # COMP_WORDS is split at every "=", so the line is split anew. Without -r, "\ " stays within a word.
    read -a typed <<<"$line"
    [[ $line == *[^\\]" " ]] && typed+=("")
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        [[ $word == *= ]] && compopt -o nospace 2>/dev/null
        [[ ${typed[-1]} == *=* && $COMP_WORDBREAKS == *=* ]] && word=${word#*=}
        COMPREPLY+=("$word")
    done < <("${typed[0]/#\~/$HOME}" __complete "${typed[@]:1}" 2>/dev/null)
}
complete -o default -F _fragbake fragbake
