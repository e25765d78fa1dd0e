import streamlit as st

st.title("Shifted words")
