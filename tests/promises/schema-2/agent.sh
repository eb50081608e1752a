# Always gets a first attempt wrong, and mends it unless the goal is hopeless.
prompt=$(cat)
echo '{"input_tokens": 100, "output_tokens": 10, "cost_usd": 0.25}' > "$LORELEYD_USAGE_FILE"
case "$LORELEYD_PHASE $LORELEYD_ATTEMPT $prompt" in
planning*) echo "Add one." ;;
judging*) echo '{"scores": {"tidy": 0.9}, "critique": "One line."}' ;;
"coding 1"* | *hopeless*) echo "oops" >> number && echo "Add a word" ;;
*) echo $(($(head -1 number) + 1)) > next && mv next number && echo "Add one" ;;
esac
