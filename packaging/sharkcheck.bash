# shellcheck shell=bash
# Bash completion for sharkcheck. Commands, options and names are asked of the program itself.
# The helpers share the locals of _sharkcheck: program, prefix and current.

_sharkcheck_ask() { "$program" "$@" 2>/dev/null </dev/null; }

# Offers those lines of stdin that continue the current word.
_sharkcheck_offer() {
  local choice
  while IFS= read -r choice; do
    [[ $choice == "$current"* ]] && COMPREPLY+=("$prefix$choice")
  done
}

_sharkcheck_commands() {
  _sharkcheck_ask --help | sed -En '/^Commands.*:$/,/^$/s/^  ([a-z]+( [a-z]+)?)( {2}.*)?$/\1/p'
}

# One option a line, followed by the name of its value if it takes one.
_sharkcheck_options() {
  _sharkcheck_ask "$@" --help | sed -En 's/^  (--[a-z-]+( [A-Z/]+)?).*/\1/p'
}

# _sharkcheck_value OPTION VALUE-NAME
_sharkcheck_value() {
  case "$1 $2" in
    --solver*) _sharkcheck_offer < <(_sharkcheck_ask solvers --names) ;;
    --profile*)
      _sharkcheck_offer < <(_sharkcheck_ask gen --help | sed -En 's/^- ([a-z-]+):.*/\1/p')
      ;;
    --format*) _sharkcheck_offer < <(printf '%s\n' kattis oj) ;;
    *DIR) compopt -o dirnames 2>/dev/null ;;
    *FILE | *PATH | *TRACE | *CMD) compopt -o default 2>/dev/null ;;
  esac
}

# _sharkcheck_arguments PREVIOUS-WORD COMMAND...
_sharkcheck_arguments() {
  local option=$1 name value options
  shift
  options=$(_sharkcheck_options "$@")
  if [[ $current == --*=* ]]; then
    option=${current%%=*} prefix=${current%%=*}= current=${current#*=}
  fi
  while read -r name value; do
    if [[ $name == "$option" && $value ]]; then
      _sharkcheck_value "$name" "$value"
      return
    fi
  done <<<"$options"
  if [[ $current == -* || $1 =~ ^(verify|fuzz|gen|solvers)$ ]]; then
    _sharkcheck_offer < <(cut -d ' ' -f 1 <<<"$options")
  elif [[ $1 == mutants ]]; then
    _sharkcheck_offer < <(_sharkcheck_ask solvers --names | sed -n 's/^mutant://p')
  else
    compopt -o default 2>/dev/null
  fi
}

_sharkcheck() {
  local program=${1/#\~\//$HOME/} prefix="" current word words
  COMPREPLY=()
  # COMP_WORDS is split at ':' and '=', so split the line afresh. The dot keeps an empty last word.
  # shellcheck disable=SC2162
  read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  word=${words[-1]%.} current=${words[-1]%.}
  words=("${words[@]:1:${#words[@]}-2}")
  [[ ${words[0]-} == help ]] && words=("${words[@]:1}")

  if ((${#words[@]} == 0)); then
    _sharkcheck_offer < <(_sharkcheck_commands | cut -d ' ' -f 1 | awk '!seen[$0]++')
    [[ $current == -* ]] && _sharkcheck_offer < <(printf '%s\n' --help --version)
  elif [[ ${words[0]} != corpus ]]; then
    _sharkcheck_arguments "${words[-1]}" "${words[0]}"
  elif ((${#words[@]} == 1)); then
    _sharkcheck_offer < <(_sharkcheck_commands | sed -n 's/^corpus //p')
  else
    _sharkcheck_arguments "${words[-1]}" corpus "${words[1]}"
  fi
  # Bash replaces only $2, the part of the word after its last ':' or '='.
  COMPREPLY=("${COMPREPLY[@]#"${word%"$2"}"}")
}

complete -F _sharkcheck sharkcheck
