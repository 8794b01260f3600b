package llm

import (
	"bytes"
	"encoding/json"
	"strings"
)

// dialect is the set of request options that a server has turned down. The
// first request tries them all, so the settings need not say what server it is.
type dialect uint8

const (
	noEffort         dialect = 1 << iota // reasoning_effort: Ollama, llama.cpp, newer vLLM
	noTemplateKwargs                     // chat_template_kwargs: vLLM, llama.cpp
	noThinking                           // thinking: DeepSeek
	noTemperature
	noMaxTokens
	noSchema // json_schema: all but DeepSeek
	noObject // json_object
)

// narrow returns the dialect without the option that a refusal names.
func (d dialect) narrow(refusal string) (dialect, bool) {
	refusal = strings.ToLower(refusal)
	for _, option := range []struct {
		bit   dialect
		names []string
	}{
		{noEffort, []string{"reasoning_effort", "reasoning effort", "think value"}},
		{noTemplateKwargs, []string{"chat_template_kwargs"}},
		{noThinking, []string{"thinking"}},
		{noSchema, []string{"response_format", "schema", "grammar"}},
		{noObject, []string{"response_format", "json_object"}},
		{noTemperature, []string{"temperature"}},
		{noMaxTokens, []string{"max_tokens"}},
	} {
		if d&option.bit == 0 && containsAny(refusal, option.names...) {
			return d | option.bit, true
		}
	}
	return d, false
}

// plainer returns the next dialect to try when a refusal names no option.
func (d dialect) plainer() (dialect, bool) {
	for _, bits := range []dialect{noEffort | noTemplateKwargs | noThinking, noSchema, noObject} {
		if d&bits != bits {
			return d | bits, true
		}
	}
	return d, false
}

// request returns the body of a chat completion. It has no tools to offer.
func (d dialect) request(model string, m Message, contextTokens int) ([]byte, error) {
	maxTokens := replyTokens(contextTokens)
	// A server that can't enforce the schema is shown it, room permitting.
	showSchema := d&noSchema != 0 && Tokens(m.system(true))+Tokens(m.data)+maxTokens < contextTokens
	type object = map[string]any
	body := object{
		"model":  model,
		"stream": false,
		"messages": []object{
			{"role": "system", "content": m.system(showSchema)},
			{"role": "user", "content": m.user()},
		},
	}
	set := func(unless dialect, name string, value any) {
		if d&unless == 0 {
			body[name] = value
		}
	}
	set(noTemperature, "temperature", 0)
	set(noMaxTokens, "max_tokens", maxTokens)
	// Thinking would spend the reply's tokens before the answer begins.
	set(noEffort, "reasoning_effort", "none")
	set(noTemplateKwargs, "chat_template_kwargs", object{"enable_thinking": false})
	set(noThinking, "thinking", object{"type": "disabled"})
	set(noObject, "response_format", object{"type": "json_object"})
	set(noSchema, "response_format", object{
		"type":        "json_schema",
		"json_schema": object{"name": "reply", "strict": true, "schema": m.schema},
	})
	return encode(body)
}

// encode is json.Marshal without the escapes meant for HTML.
func encode(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(b.Bytes()), err
}

func containsAny(s string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(s, word) {
			return true
		}
	}
	return false
}
