"""The works that a methods paragraph can name."""

REFERENCES = {
    "Khodak": "Khodak, M., Saunshi, N., Liang, Y., Ma, T., Stewart, B. and Arora, S. (2018). A La "
    "Carte Embedding: Cheap but Effective Induction of Semantic Feature Vectors. Proceedings of "
    "the 56th Annual Meeting of the Association for Computational Linguistics (Volume 1: Long "
    "Papers), 12–22. doi:10.18653/v1/P18-1002",
    "Liebeskind": "Liebeskind, C. and Liebeskind, S. (2020). Deep Learning for Period "
    "Classification of Historical Hebrew Texts. Journal of Data Mining & Digital Humanities, 2020. "
    "doi:10.46298/jdmdh.5864",
    "Rodriguez": "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding Regression: "
    "Models for Context-Specific Description and Inference. American Political Science Review, "
    "117(4), 1255–1274. doi:10.1017/S0003055422001228",
    "Tsakalidis": "Tsakalidis, A., Bazzi, M., Cucuringu, M., Basile, P. and McGillivray, B. "
    "(2019). Mining the UK Web Archive for Semantic Change Detection. Proceedings of the "
    "International Conference on Recent Advances in Natural Language Processing (RANLP 2019), "
    "1212–1221.",
    "Presidency": "Peters, G. and Woolley, J. T. The American Presidency Project. University of "
    "California, Santa Barbara. "
    "https://www.presidency.ucsb.edu/",
}


def references(methods: str) -> list[str]:
    return [reference for name, reference in REFERENCES.items() if name in methods]
