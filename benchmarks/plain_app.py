"""The usual way to show a tree in Streamlit: refit scikit-learn and call plot_tree. The file to fit is argv[1]."""

import sys

import matplotlib.pyplot as plt
import pandas as pd
import streamlit as st
from sklearn.tree import DecisionTreeClassifier, plot_tree

table = st.cache_resource(pd.read_parquet)(sys.argv[1])
st.html('<h1 class="heading">Tree</h1>')
depth = st.sidebar.slider("Greatest depth", 1, 30, 1)
features, target = table.iloc[:, :-1], table.iloc[:, -1]
tree = DecisionTreeClassifier(max_depth=depth).fit(features, target)
figure, axes = plt.subplots(figsize=(10, 5.5))
plot_tree(tree, feature_names=list(features), class_names=list(tree.classes_), filled=True, ax=axes)
st.pyplot(figure)
plt.close(figure)
