# shellcheck shell=bash
# Completes cyclorama's and cyclorama-slave's commands and options from their own help, and otherwise file names.
_cyclorama() {
    local word=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]/#\~/$HOME} command=() words=
    [[ $program == *-slave ]] || ((COMP_CWORD == 1)) || command=("${COMP_WORDS[1]}")
    if [[ $word == -* ]]; then
        words=$("$program" "${command[@]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p')
    elif ((COMP_CWORD == 1)) || [[ $COMP_CWORD == 2 && ${command[*]} == help ]]; then
        words=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]*\).*/\1/p')
    elif ((COMP_CWORD == 2)); then
        case ${command[*]} in
        demo) words=$("$program" demo --list 2>/dev/null | sed -n 's/^  \([a-z]*\).*/\1/p') ;;
        ctl) words=$("$program" ctl help 2>/dev/null | sed 's/ .*//') ;;
        schema) words="rig show" ;;
        esac
    fi
    # shellcheck disable=SC2207 # no word has a space
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _cyclorama cyclorama cyclorama-slave
