answer.search_knowledge:
  name: A confident match from the knowledge base
  name_zh: 知识库里有把握的答案
  variables: [sources, confident]
  zh: &verbatim |
    {% if confident %}
    {{ sources[0].text }}
    {% if sources[0].attachment and sources[0].attachment not in sources[0].text %}
    {{ sources[0].attachment }}
    {% endif %}
    {% endif %}
  en: *verbatim
