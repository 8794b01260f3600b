package llmtest

import (
	"net/http"
	"strings"
	"unicode/utf8"
)

// Tokens counts the prompt as a middling tokenizer would: four ASCII characters
// or one of any other kind to a token.
func (r Request) Tokens() int {
	quarters := 0
	for _, c := range r.System + r.User {
		if quarters++; c >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return quarters / 4
}

// thinking is a reply whose tokens all went into thought.
var thinking = Answer{Finish: "length"}

func refuse(message string) Answer {
	return Answer{Status: http.StatusBadRequest, Content: `{"error":{"message":"` + message + `"}}`}
}

func (r Request) option(name, member string) any {
	parent, _ := r.Options[name].(map[string]any)
	return parent[member]
}

// Ollama cuts a long prompt without saying so, and then answers nothing useful.
func Ollama(contextTokens int, script Script) Script {
	return func(r Request) Answer {
		switch {
		case r.Options["reasoning_effort"] != "none":
			return thinking
		case r.Tokens() > contextTokens:
			return Answer{Content: "{}", PromptTokens: contextTokens/2 + 2}
		}
		answer := script(r)
		answer.PromptTokens = r.Tokens()
		return answer
	}
}

// LlamaCpp refuses a long prompt, and leaves thinking tags in the content.
func LlamaCpp(contextTokens int, script Script) Script {
	return func(r Request) Answer {
		if r.Tokens() > contextTokens {
			return refuse("the request exceeds the available context size, try increasing it")
		}
		answer := script(r)
		answer.Content = "<think>\nIs it {this}?\n</think>\n\n" + answer.Content
		return answer
	}
}

// VLLM plays a version that knows no reasoning effort of "none". It wants the
// schema named, and counts the reply's tokens against the context.
func VLLM(contextTokens int, script Script) Script {
	return func(r Request) Answer {
		schema, _ := r.option("response_format", "json_schema").(map[string]any)
		reply, _ := r.Options["max_tokens"].(float64)
		switch {
		case r.Options["reasoning_effort"] == "none":
			return refuse("('body', 'reasoning_effort'): Input should be 'low', 'medium' or 'high'")
		case r.Format() == "json_schema" && schema["name"] == nil:
			return refuse("('body', 'response_format', 'json_schema', 'name'): Field required")
		case r.Tokens()+int(reply) > contextTokens:
			return refuse("This model's maximum context length is exceeded by the messages and max_tokens")
		case r.option("chat_template_kwargs", "enable_thinking") != false:
			return thinking
		}
		return script(r)
	}
}

// DeepSeek has json_object only, for which the prompt must say "json".
func DeepSeek(script Script) Script {
	return func(r Request) Answer {
		switch {
		case r.Format() == "json_schema":
			return refuse("This response_format type is unavailable now")
		case r.Format() == "json_object" && !strings.Contains(strings.ToLower(r.System+r.User), "json"):
			return refuse("Prompt must contain the word 'json' in some form to use 'response_format' of type 'json_object'.")
		case r.option("thinking", "type") != "disabled":
			return thinking
		}
		return script(r)
	}
}
