answer.search_knowledge:
  name: A confident match from the knowledge base
  name_zh: 知识库里有把握的答案
  variables: [sources, confident]
  zh: &verbatim |
    {% for source in sources %}
    {% if confident and loop.first or source.asked %}
    {{ source.text }}
    {% if source.attachment and source.attachment not in source.text %}
    {{ source.attachment }}
    {% endif %}
    {% endif %}
    {% endfor %}
  en: *verbatim
