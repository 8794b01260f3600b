package cli_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

// openAPI is schemas/openapi.yaml, ready to check real answers against.
type openAPI struct {
	sync.Mutex
	compiler *jsonschema.Compiler
	// operations matches a request to its "METHOD /path".
	operations *http.ServeMux
	patterns   []string
}

var loadOpenAPI = sync.OnceValues(func() (*openAPI, error) {
	data, err := os.ReadFile("../../schemas/openapi.yaml")
	var document map[string]any
	if err == nil {
		err = yaml.Unmarshal(data, &document)
	}
	if err != nil {
		return nil, err
	}
	spec := &openAPI{compiler: jsonschema.NewCompiler(), operations: http.NewServeMux()}
	for path, methods := range document["paths"].(object) {
		for method := range methods.(object) {
			pattern := strings.ToUpper(method) + " " + path
			spec.patterns = append(spec.patterns, pattern)
			spec.operations.Handle(pattern, http.NotFoundHandler())
		}
	}
	return spec, spec.compiler.AddResource("file:///openapi.json", document)
})

func checkAgainstOpenAPI(r reply, method, path string) {
	r.t.Helper()
	spec, err := loadOpenAPI()
	if err != nil {
		r.t.Error(err)
		return
	}
	if r.header.Get("Content-Type") != "application/json" {
		return
	}
	_, pattern := spec.operations.Handler(httptest.NewRequest(method, path, nil))
	pointer := "/components/schemas/ApiFailure"
	if r.status < http.StatusBadRequest {
		template := strings.ReplaceAll(strings.TrimPrefix(pattern, method+" "), "/", "~1")
		pointer = "/paths/" + url.PathEscape(template) + "/" + strings.ToLower(method) + "/responses/" + strconv.Itoa(r.status) + "/content/application~1json/schema"
	}
	spec.Lock()
	defer spec.Unlock()
	var answer any
	schema, err := spec.compiler.Compile("file:///openapi.json#" + pointer)
	if err == nil {
		err = json.Unmarshal([]byte(r.body), &answer)
	}
	if err == nil {
		err = schema.Validate(answer)
	}
	if err != nil {
		r.t.Errorf("%s departs from the OpenAPI file: %v", r.what, err)
	}
}
