# shellcheck shell=bash
# Bash completion for calque. Flags come from --help, so the two never disagree.

_calque() {
  local program=$1 word=$2 previous=$3 choices
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    choices='render view info check convert diff --help --version'
  elif [[ $previous == --backend ]]; then
    choices='cpu opengl automatic'
  elif [[ $previous == --compression ]]; then
    choices='1 2 3 4 5 6 7 8 9'
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-.,\)\{0,1\}\(--[a-z-]*\).*/\2/p')
  else
    return 0 # Bash then completes file names.
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _calque calque
